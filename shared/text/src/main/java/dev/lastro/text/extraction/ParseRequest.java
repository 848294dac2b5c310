package dev.lastro.text.extraction;

import java.time.Duration;

/**
 * How one file is to be read.
 *
 * @param name a hint for formats that their content does not tell apart, and the title of last resort
 * @param withNotes whether speaker notes and review comments count as its text
 * @param timeout counted from when the parser has the file
 */
public record ParseRequest(String name, boolean withNotes, Duration timeout) {}
