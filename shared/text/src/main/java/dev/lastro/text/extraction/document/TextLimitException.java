package dev.lastro.text.extraction.document;

/** A file yields more text than one document may have. */
public final class TextLimitException extends RuntimeException {}
