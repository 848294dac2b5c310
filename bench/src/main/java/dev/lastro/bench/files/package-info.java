/** Scores extractors of PDF against public ground truth. */
@NullMarked
package dev.lastro.bench.files;

import org.jspecify.annotations.NullMarked;
