/** The queues: their declaration, and their depths. */
@NullMarked
package dev.lastro.runtime.broker;

import org.jspecify.annotations.NullMarked;
