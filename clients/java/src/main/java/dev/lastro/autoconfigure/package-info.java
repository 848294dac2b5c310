/** Gives a Spring Boot application a client. Nothing else in this library knows Spring. */
@NullMarked
package dev.lastro.autoconfigure;

import org.jspecify.annotations.NullMarked;
