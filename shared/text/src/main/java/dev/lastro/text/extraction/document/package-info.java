/** The one structure that every format is read into, and the Markdown that is stored for it. */
@NullMarked
package dev.lastro.text.extraction.document;

import org.jspecify.annotations.NullMarked;
