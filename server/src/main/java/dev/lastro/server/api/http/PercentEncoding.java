package dev.lastro.server.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.server.api.error.ApiException;
import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Strict decoding: a lenient one would turn different ids into the same replacement character. */
public final class PercentEncoding {

    private PercentEncoding() {}

    /**
     * Decodes a path segment or a header.
     *
     * @param raw as the servlet container gives it, one character for each byte
     */
    public static String decode(String what, String raw) {
        try {
            // As Latin-1 each escape becomes its byte; a plus means a space only in forms.
            String bytes = URLDecoder.decode(raw.replace("+", "%2B"), StandardCharsets.ISO_8859_1);
            return UTF_8.newDecoder()
                    .decode(StandardCharsets.ISO_8859_1.encode(bytes))
                    .toString();
        } catch (IllegalArgumentException | CharacterCodingException e) {
            throw ApiException.invalid(what + " must be percent-encoded UTF-8");
        }
    }
}
