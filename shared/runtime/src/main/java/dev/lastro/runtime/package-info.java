/** What the API and the worker both stand on. */
@NullMarked
package dev.lastro.runtime;

import org.jspecify.annotations.NullMarked;
