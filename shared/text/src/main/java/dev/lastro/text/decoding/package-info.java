/** Turns bytes into text. */
@NullMarked
package dev.lastro.text.decoding;

import org.jspecify.annotations.NullMarked;
