package dev.lastro.client.model;

import java.util.List;

/**
 * Questions with known right answers.
 *
 * @param tolerance how far their mean nDCG@10 may drop in a switch
 */
public record GoldenSet(double tolerance, List<Question> questions) {

    public static final GoldenSet NONE = new GoldenSet(0.02, List.of());

    /** One question, asked in this tenant with these groups, and the ids of the documents that answer it. */
    public record Question(String question, String tenant, List<String> groups, List<String> expected) {}
}
