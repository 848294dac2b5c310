/** Lastro as the retriever of a Spring AI application. */
@NullMarked
package dev.lastro.springai;

import org.jspecify.annotations.NullMarked;
