package dev.lastro.cli.terminal;

import dev.lastro.client.LastroException;
import dev.lastro.client.NoReplyException;
import dev.lastro.client.RequestRefusedException;
import dev.lastro.client.UnexpectedReplyException;

/** Says why a call to the API failed, and what a user of the commands can do about it. */
public final class Advice {
    private Advice() {}

    /** The key's name is that of the environment variable which holds it. */
    public static String about(LastroException failure, String keyName) {
        return failure.getMessage() + "."
                + switch (failure) {
                    case NoReplyException lost -> " Check LASTRO_URL, or start a local server with ./lastro up.";
                    case UnexpectedReplyException foreign -> " Check LASTRO_URL and any proxy on the way.";
                    case RequestRefusedException refused -> about(refused, keyName);
                };
    }

    private static String about(RequestRefusedException refused, String keyName) {
        return switch (refused.code()) {
            case TENANT_REQUIRED, INVALID ->
                String.valueOf(refused.getMessage()).contains("Lastro-Tenant") ? " Name the tenant with --tenant." : "";
            case UNAUTHORIZED -> " Check " + keyName + ".";
            case FORBIDDEN -> " Set " + keyName + " to a key that may do this; `lastro keys create` makes one.";
            case INTERNAL_ERROR -> " The server's log has the cause.";
            default ->
                refused.retryAfter().isZero()
                        ? ""
                        : " Try again in " + refused.retryAfter().toSeconds() + " s.";
        };
    }
}
