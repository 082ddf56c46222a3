# Makes nbgrader's own commands and formgrader release and grade as basketlab does.
# Add your own settings at the end. Keep nbgrader_config.json: it stops grading if this file fails.
c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "basketlab"
c.CourseDirectory.source_directory = "source_notebooks"

c.GenerateAssignment.exporter_class = "basketlab_grader.publishing.nbgrader_route.StudentCopy"

GRADING = "basketlab_grader.grading.nbgrader_route."
c.Autograde.exporter_class = GRADING + "Marking"
c.Autograde.pre_convert_hook = GRADING + "expect_one_notebook"
c.Autograde.sanitize_preprocessors = []
c.Autograde.autograde_preprocessors = []
c.Autograde.force = True  # basketlab keeps its own record of what has changed
c.Autograde.permissions = 644
c.GenerateFeedback.exporter_class = GRADING + "Feedback"
c.GenerateFeedback.preprocessors = []
c.GenerateFeedback.force = True
c.ExportApp.plugin_class = GRADING + "Export"
