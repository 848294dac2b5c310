package dev.lastro.bench.corpus;

import java.util.List;

/** An answer, and whether its passages back it. */
public record LabelledAnswer(String question, List<String> passages, String answer, boolean supported) {}
