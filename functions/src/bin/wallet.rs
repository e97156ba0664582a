parlor_functions::lambda!();
