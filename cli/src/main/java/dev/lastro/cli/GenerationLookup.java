package dev.lastro.cli;

import dev.lastro.cli.client.Api;
import dev.lastro.cli.client.CliException;
import dev.lastro.cli.client.Request;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A collection's generations, as the commands that list, build and switch them ask about them. */
final class GenerationLookup {

    private final Session session;
    private @Nullable Api api;

    GenerationLookup(Session session) {
        this.session = session;
    }

    void drop(int generation) {
        session.show(
                session.admin().call(Request.delete(path() + "/" + generation)),
                "Dropped generation " + generation + ".");
    }

    /** The newest generation whose field has this value. */
    Optional<JsonNode> find(String field, Object value) {
        return fetch().path("items")
                .valueStream()
                .filter(item -> item.path(field).asString().equals(value.toString()))
                .reduce((older, newer) -> newer);
    }

    /** The number of the newest generation in this state. */
    int inState(String state, String ifNone) {
        return find("state", state)
                .orElseThrow(() -> new CliException(ifNone))
                .path("generation")
                .asInt();
    }

    String path() {
        return session.collectionPath() + "/generations";
    }

    /** A rebuild is followed by asking again and again, so the connection is kept. */
    JsonNode fetch() {
        if (api == null) {
            api = session.admin();
        }
        return api.call(Request.get(path()));
    }
}
