package dev.lastro.cli.evaluation;

import java.util.Map;

/** A question, with the grade of each document that was judged for it. */
public record Judged(String text, Map<String, Integer> grades) {}
