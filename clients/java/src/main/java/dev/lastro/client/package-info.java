/** The HTTP client. Start at {@link dev.lastro.client.LastroClient}. */
@NullMarked
package dev.lastro.client;

import org.jspecify.annotations.NullMarked;
