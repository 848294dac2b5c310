package dev.lastro.server.api.http;

import dev.lastro.client.model.Role;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The roles that may call a route. Any one is enough, and {@code admin} always is. A route without this is for admins alone. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Requires {

    Role[] value();

    /** Whether the route can do without PostgreSQL. The others are refused at once while it is down. */
    boolean withoutDatabase() default false;
}
