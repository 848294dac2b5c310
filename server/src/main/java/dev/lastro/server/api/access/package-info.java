/** Who is calling: keys, their roles and their rate limits. */
@NullMarked
package dev.lastro.server.api.access;

import org.jspecify.annotations.NullMarked;
