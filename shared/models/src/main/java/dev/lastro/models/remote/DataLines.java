package dev.lastro.models.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;

/** Picks the data out of server-sent events. Providers put each JSON object on one line. */
final class DataLines implements Consumer<byte[]> {

    private static final String FIELD = "data:";
    private static final String END = "[DONE]";

    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final Consumer<String> listener;

    DataLines(Consumer<String> listener) {
        this.listener = listener;
    }

    @Override
    public void accept(byte[] bytes) {
        for (byte next : bytes) {
            if (next == '\n') {
                endLine();
            } else {
                line.write(next);
            }
        }
    }

    private void endLine() {
        String text = line.toString(UTF_8);
        line.reset();
        String data = text.startsWith(FIELD) ? text.substring(FIELD.length()).strip() : "";
        if (!data.isEmpty() && !data.equals(END)) {
            listener.accept(data);
        }
    }
}
