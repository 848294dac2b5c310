/** Tenants as a whole: their sizes, weights and refusals. */
@NullMarked
package dev.lastro.index.tenant;

import org.jspecify.annotations.NullMarked;
