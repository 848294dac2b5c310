/** The bounds on what is accepted and kept. */
@NullMarked
package dev.lastro.runtime.limits;

import org.jspecify.annotations.NullMarked;
