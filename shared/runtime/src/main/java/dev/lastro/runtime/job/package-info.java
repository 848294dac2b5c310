/** Work that is repeated in the background. */
@NullMarked
package dev.lastro.runtime.job;

import org.jspecify.annotations.NullMarked;
