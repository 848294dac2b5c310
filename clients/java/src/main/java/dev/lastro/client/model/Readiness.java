package dev.lastro.client.model;

import java.util.Map;

/**
 * Whether a process can do its work.
 *
 * @param dependencies {@code up} or {@code down}, by name
 */
public record Readiness(boolean ready, Map<String, String> dependencies) {}
