/** The worker's settings. */
@NullMarked
package dev.lastro.consumer.settings;

import org.jspecify.annotations.NullMarked;
