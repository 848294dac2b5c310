/** What operators change and inspect: collections, catalogs, generations, tenants, dead letters and costs. */
@NullMarked
package dev.lastro.server.api.admin;

import org.jspecify.annotations.NullMarked;
