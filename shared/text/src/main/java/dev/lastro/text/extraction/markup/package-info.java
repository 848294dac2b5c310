/** Readers of HTML, Markdown, CSV and EPUB, and the XML that office files are made of. */
@NullMarked
package dev.lastro.text.extraction.markup;

import org.jspecify.annotations.NullMarked;
