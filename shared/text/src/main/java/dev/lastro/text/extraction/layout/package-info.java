/** Recovers tables, reading order, paragraphs and headings from words on a page. Lengths are points, from the top left. */
@NullMarked
package dev.lastro.text.extraction.layout;

import org.jspecify.annotations.NullMarked;
