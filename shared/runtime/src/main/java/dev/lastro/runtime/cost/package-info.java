/** The tokens and money that a process spends. */
@NullMarked
package dev.lastro.runtime.cost;

import org.jspecify.annotations.NullMarked;
