/** Reads PDF with PDFBox: what is drawn where, for the layout to make sense of. */
@NullMarked
package dev.lastro.text.extraction.pdf;

import org.jspecify.annotations.NullMarked;
