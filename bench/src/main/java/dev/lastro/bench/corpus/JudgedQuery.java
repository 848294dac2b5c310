package dev.lastro.bench.corpus;

import java.util.List;

/**
 * A question of a BEIR folder.
 *
 * @param document the id of the one that answers it; empty if none does
 * @param answers spans of that document, where the data set gives them
 */
public record JudgedQuery(String id, String text, String document, List<String> answers) {}
