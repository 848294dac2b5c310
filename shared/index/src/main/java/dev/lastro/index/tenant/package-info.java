/** Tenants as a whole: their sizes, weights, refusals and erasure. */
@NullMarked
package dev.lastro.index.tenant;

import org.jspecify.annotations.NullMarked;
