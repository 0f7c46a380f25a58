# phangorn's NeighborNet of square tables, for figures.py and the tests' values.
# Beside each table it writes TABLE.splits, and prints the CPU seconds of the network.
suppressMessages(library(phangorn))
for (file in commandArgs(TRUE)) {
  distances <- as.dist(as.matrix(read.delim(file, header = FALSE)))
  seconds <- system.time(splits <- neighborNet(distances)$splits)
  rows <- match(attr(splits, "labels"), labels(distances)) - 1
  listed <- function(taxa) paste(rows[taxa], collapse = " ")
  writeLines(c(
    listed(attr(splits, "cycle")),
    paste(sprintf("%.9g", attr(splits, "weights")), sapply(splits, listed))
  ), paste0(file, ".splits"))
  cat(sum(seconds[1:2]), "\n")
}
