/** Which tenants and collections have been erased, for whoever stores a write. */
@NullMarked
package dev.lastro.index.erasure;

import org.jspecify.annotations.NullMarked;
