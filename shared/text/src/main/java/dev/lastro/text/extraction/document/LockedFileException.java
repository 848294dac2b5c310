package dev.lastro.text.extraction.document;

/** A file cannot be read without a password or a key. */
public final class LockedFileException extends RuntimeException {}
