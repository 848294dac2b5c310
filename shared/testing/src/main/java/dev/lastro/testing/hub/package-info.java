/** A stand-in for a model hub. */
@NullMarked
package dev.lastro.testing.hub;

import org.jspecify.annotations.NullMarked;
