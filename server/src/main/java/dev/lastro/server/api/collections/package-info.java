/** Finding a collection by its name. */
@NullMarked
package dev.lastro.server.api.collections;

import org.jspecify.annotations.NullMarked;
