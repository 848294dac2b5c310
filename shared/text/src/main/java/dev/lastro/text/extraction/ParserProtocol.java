package dev.lastro.text.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** A parser's replies: first that it has taken up the file, from when on a failure is the file's, then the result. */
final class ParserProtocol {

    private static final int TAKEN = 0x4C415354;

    private ParserProtocol() {}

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
            case Extraction.Text(String text, String title) -> {
                byte[] bytes = text.getBytes(UTF_8);
                out.writeBoolean(true);
                out.writeUTF(requireNonNullElse(title, ""));
                out.writeInt(bytes.length);
                out.write(bytes);
            }
            case Extraction.Refused(Extraction.Cause cause, String reason) -> {
                out.writeBoolean(false);
                out.writeUTF(cause.name());
                out.writeUTF(reason);
            }
            default -> throw new IllegalArgumentException("Only the parent can tell " + result);
        }
        out.flush();
    }

    static Extraction read(DataInputStream in) throws IOException {
        if (!in.readBoolean()) {
            return Extraction.Cause.valueOf(in.readUTF()).because(in.readUTF());
        }
        String title = in.readUTF();
        byte[] text = new byte[in.readInt()];
        in.readFully(text);
        return new Extraction.Text(new String(text, UTF_8), title.isEmpty() ? null : title);
    }
}
