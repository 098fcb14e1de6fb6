"""The processes that do what is too heavy for the event loop. Discord and the terminal share their jobs.

The main process imports a job's module to name the job, so whatever loads numpy, scipy or matplotlib is
imported inside the job.
"""
