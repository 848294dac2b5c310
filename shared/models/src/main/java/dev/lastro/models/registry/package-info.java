/** The models of one process, by name. */
@NullMarked
package dev.lastro.models.registry;

import org.jspecify.annotations.NullMarked;
