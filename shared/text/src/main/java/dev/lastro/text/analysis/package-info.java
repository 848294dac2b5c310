/** Turns passages and queries into terms, with Lucene's analysis modules and ICU. */
@NullMarked
package dev.lastro.text.analysis;

import org.jspecify.annotations.NullMarked;
