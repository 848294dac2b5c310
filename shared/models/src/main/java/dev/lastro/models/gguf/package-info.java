/** Writes a small chat model in the format of llama.cpp, for the demo and the tests. */
@NullMarked
package dev.lastro.models.gguf;

import org.jspecify.annotations.NullMarked;
