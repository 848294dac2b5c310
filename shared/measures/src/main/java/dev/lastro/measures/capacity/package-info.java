/** The queueing model behind {@code lastro capacity}, in plain Java. */
@NullMarked
package dev.lastro.measures.capacity;

import org.jspecify.annotations.NullMarked;
