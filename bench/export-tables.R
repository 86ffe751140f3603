# Writes tables of R packages as CSV. Usage: Rscript export-tables.R FOLDER package/table ...
arguments <- commandArgs(trailingOnly = TRUE)
for (entry in strsplit(arguments[-1], "/")) {
  data(list = entry[2], package = entry[1])
  write.csv(get(entry[2]), file.path(arguments[1], paste0(entry[2], ".csv")), row.names = FALSE, na = "")
}
