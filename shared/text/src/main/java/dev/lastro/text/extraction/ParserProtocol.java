package dev.lastro.text.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.lastro.text.extraction.document.Unread;
import dev.lastro.text.extraction.ocr.ScanReader;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A parser's task, and its replies: first that it has taken up the file, from when on a failure is the file's, then the result. */
final class ParserProtocol {

    private static final int TAKEN = 0x4C415354;

    private static final byte TEXT = 0;
    private static final byte REFUSED = 1;
    private static final byte NEEDS_OCR = 2;

    /** What a parser is asked to do with the file in its workspace. */
    record Task(ParseRequest request, ScanReader.Mode scans) {}

    private ParserProtocol() {}

    static void writeTask(DataOutputStream out, Task task) throws IOException {
        out.writeUTF(task.request().name());
        out.writeBoolean(task.request().withNotes());
        out.writeLong(task.request().timeout().toMillis());
        out.writeUTF(task.scans().name());
        out.flush();
    }

    static Task readTask(DataInputStream in) throws IOException {
        return new Task(
                new ParseRequest(in.readUTF(), in.readBoolean(), Duration.ofMillis(in.readLong())),
                ScanReader.Mode.valueOf(in.readUTF()));
    }

    static void writeTaken(DataOutputStream out) throws IOException {
        out.writeInt(TAKEN);
        out.flush();
    }

    static boolean readTaken(DataInputStream in) throws IOException {
        if (in.readInt() != TAKEN) {
            throw new IOException("Unexpected output");
        }
        return true;
    }

    static void write(DataOutputStream out, Extraction result) throws IOException {
        switch (result) {
            case Extraction.Text(String text, String title, List<Unread> warnings) -> {
                byte[] bytes = text.getBytes(UTF_8);
                out.writeByte(TEXT);
                out.writeUTF(requireNonNullElse(title, ""));
                out.writeInt(bytes.length);
                out.write(bytes);
                out.writeByte(warnings.size());
                for (Unread warning : warnings) {
                    out.writeUTF(warning.kind().name());
                    out.writeUTF(warning.message());
                }
            }
            case Extraction.Refused(Extraction.Cause cause, String reason) -> {
                out.writeByte(REFUSED);
                out.writeUTF(cause.name());
                out.writeUTF(reason);
            }
            case Extraction.NeedsOcr needsOcr -> out.writeByte(NEEDS_OCR);
            default -> throw new IllegalArgumentException("Only the parent can tell " + result);
        }
        out.flush();
    }

    static Extraction read(DataInputStream in) throws IOException {
        return switch (in.readByte()) {
            case TEXT -> readText(in);
            case NEEDS_OCR -> new Extraction.NeedsOcr();
            default -> Extraction.Cause.valueOf(in.readUTF()).because(in.readUTF());
        };
    }

    private static Extraction readText(DataInputStream in) throws IOException {
        String title = in.readUTF();
        byte[] text = new byte[in.readInt()];
        in.readFully(text);
        List<Unread> warnings = new ArrayList<>();
        for (int left = in.readByte(); left > 0; left--) {
            warnings.add(new Unread(Unread.Kind.valueOf(in.readUTF()), in.readUTF()));
        }
        return new Extraction.Text(new String(text, UTF_8), title.isEmpty() ? null : title, warnings);
    }
}
