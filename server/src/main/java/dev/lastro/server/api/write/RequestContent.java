package dev.lastro.server.api.write;

import java.io.InputStream;

/**
 * The body of a write, not yet read.
 *
 * @param length negative if the sender did not say
 */
public record RequestContent(InputStream bytes, long length) {}
