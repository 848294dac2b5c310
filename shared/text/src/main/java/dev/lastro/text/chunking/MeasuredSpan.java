package dev.lastro.text.chunking;

/** A span that was counted together with its context, and fits. */
record MeasuredSpan(Span span, String embeddedText, int tokens) {}
