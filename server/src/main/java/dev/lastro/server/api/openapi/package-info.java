/** The API's description of itself. */
@NullMarked
package dev.lastro.server.api.openapi;

import org.jspecify.annotations.NullMarked;
