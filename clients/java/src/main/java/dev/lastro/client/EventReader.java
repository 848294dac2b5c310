package dev.lastro.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.http.HttpResponse;

/** Reads one reply: as server-sent events, as lines of NDJSON, or whole. */
final class EventReader {

    static final String MEDIA_TYPE = "text/event-stream";

    private static final String LINES = "application/x-ndjson";
    private static final String NAME = "event:";
    private static final String DATA = "data:";
    private static final int INTERNAL_ERROR = 500;

    /** A line of NDJSON is an event with no name. */
    interface Listener {
        void accept(String name, String data) throws InterruptedException;
    }

    private EventReader() {}

    /** Hands on each event but the last, which it returns as the reply that a plain request would have had. */
    static RawResponse read(HttpResponse<InputStream> reply, Listener listener)
            throws IOException, InterruptedException {
        try (InputStream body = reply.body()) {
            String type = reply.headers().firstValue("Content-Type").orElse("");
            if (type.startsWith(LINES)) {
                readLines(body, listener);
                return new RawResponse(reply.statusCode(), reply.headers(), new byte[0]);
            }
            if (!type.startsWith(MEDIA_TYPE)) {
                return new RawResponse(reply.statusCode(), reply.headers(), body.readAllBytes());
            }
            BufferedReader lines = new BufferedReader(new InputStreamReader(body, UTF_8));
            String name = "";
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith(NAME)) {
                    name = line.substring(NAME.length()).strip();
                } else if (line.startsWith(DATA)) {
                    String data = line.substring(DATA.length()).strip();
                    if (name.equals("done") || name.equals("error")) {
                        return new RawResponse(
                                name.equals("done") ? reply.statusCode() : INTERNAL_ERROR,
                                reply.headers(),
                                data.getBytes(UTF_8));
                    }
                    listener.accept(name, data);
                }
            }
            throw new EOFException("The stream ended before the answer did");
        }
    }

    private static void readLines(InputStream body, Listener listener) throws IOException, InterruptedException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(body, UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            listener.accept("", line);
        }
    }
}
