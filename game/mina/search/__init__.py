"""Looking ahead: play-outs against sampled hands, and solving a deal that hides nothing."""
