package dev.lastro.cli.terminal;

import tools.jackson.databind.JsonNode;

/** Where a command's result goes, as JSON or for people. */
public interface Output {

    Terminal terminal();

    void show(JsonNode result, Table<?> table, String ifEmpty);
}
