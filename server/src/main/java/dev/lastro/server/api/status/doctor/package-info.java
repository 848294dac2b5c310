/** The checks of {@code lastro doctor}. */
@NullMarked
package dev.lastro.server.api.status.doctor;

import org.jspecify.annotations.NullMarked;
