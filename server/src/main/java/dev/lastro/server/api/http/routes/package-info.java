/** The routes. Each binds a request, calls one service, and picks the status of its reply. */
@NullMarked
package dev.lastro.server.api.http.routes;

import org.jspecify.annotations.NullMarked;
