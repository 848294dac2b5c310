package dev.lastro.client.model;

import java.util.List;

/**
 * What the checks of an installation found.
 *
 * @param release that of the API which answered
 */
public record DoctorReply(String release, List<Finding> findings) {}
