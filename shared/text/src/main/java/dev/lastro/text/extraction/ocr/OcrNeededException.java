package dev.lastro.text.extraction.ocr;

/** A file has a scanned page, and may not take the time for it now. */
public final class OcrNeededException extends RuntimeException {}
