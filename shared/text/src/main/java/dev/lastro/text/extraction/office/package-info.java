/** Readers of Word, Excel, PowerPoint, OpenDocument and RTF files. */
@NullMarked
package dev.lastro.text.extraction.office;

import org.jspecify.annotations.NullMarked;
