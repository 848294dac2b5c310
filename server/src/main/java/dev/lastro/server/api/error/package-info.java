/** The one exception that use cases throw, and the checks of a request that throw it. */
@NullMarked
package dev.lastro.server.api.error;

import org.jspecify.annotations.NullMarked;
