package dev.lastro.client.model;

/**
 * Something in a file that was left unread. The rest of it was indexed.
 *
 * @param code stable, such as {@code ocr_unavailable} or {@code attachment_unread}
 */
public record FileWarning(String code, String message) {}
