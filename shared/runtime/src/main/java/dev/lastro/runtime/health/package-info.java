/** Whether the dependencies can be used now. */
@NullMarked
package dev.lastro.runtime.health;

import org.jspecify.annotations.NullMarked;
